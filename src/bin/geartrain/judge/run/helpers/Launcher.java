package geartrain;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * Starts a class whose name is not ASCII. On Windows, Java reads its command line in the system's
 * code page, which may have no Hangul, and its environment in Unicode.
 */
final class Launcher {
    private Launcher() {}

    public static void main(String[] words) throws Throwable {
        Method main = Class.forName(System.getenv("GEARTRAIN_CLASS")).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) words);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
