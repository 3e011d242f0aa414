package geartrain;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Starts a solution's class as the java command would. A reused runtime needs that, and so does a
 * class whose name is not ASCII: on Windows, Java reads its command line in the system's code page,
 * which may have no Hangul, and its environment in Unicode.
 */
final class Launcher {
    /** Since Java 25, main need not be public, be static or take arguments. */
    private static final boolean IS_RELAXED =
            Double.parseDouble(System.getProperty("java.specification.version")) >= 25;

    private Launcher() {}

    public static void main(String[] words) throws Throwable {
        start(ClassLoader.getSystemClassLoader());
    }

    static void start(ClassLoader loader) throws Throwable {
        Class<?> solution = loader.loadClass(System.getenv("GEARTRAIN_CLASS"));
        Method main = mainOf(solution);
        main.setAccessible(true);
        try {
            Object self = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = solution.getDeclaredConstructor();
                constructor.setAccessible(true);
                self = constructor.newInstance();
            }
            main.invoke(self, main.getParameterCount() == 0 ? null : new Object[] {new String[0]});
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static Method mainOf(Class<?> solution) throws NoSuchMethodException {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Class<?> owner = solution; owner != null; owner = owner.getSuperclass()) {
                try {
                    Method main = owner.getDeclaredMethod("main", parameters);
                    int flags = main.getModifiers();
                    boolean isClassic = Modifier.isPublic(flags) && Modifier.isStatic(flags) && parameters.length == 1;
                    if (main.getReturnType() == void.class && (IS_RELAXED ? !Modifier.isPrivate(flags) : isClassic)) {
                        return main;
                    }
                } catch (NoSuchMethodException inherited) {
                    continue;
                }
            }
        }
        throw new NoSuchMethodException("public static void main(String[] args) in " + solution.getName());
    }
}
