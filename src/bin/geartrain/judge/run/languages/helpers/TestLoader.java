package geartrain;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.function.IntFunction;

/**
 * Loads a solution's classes anew, so that a test has new statics, and sends their calls of
 * System.exit to ReusedRuntime.exit. Java 24 has no security manager left to catch those.
 */
final class TestLoader extends ClassLoader {
    // The layout is in section 4.4 of the Java Virtual Machine Specification.
    private static final int POOL_COUNT_AT = 8;
    private static final byte TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
    /** The size of an entry of the constant pool, by its tag. A text's bytes come after. */
    private static final int[] SIZES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    TestLoader() {
        super(getSystemClassLoader().getParent());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(ReusedRuntime.class.getName())) {
            return ReusedRuntime.class;
        }
        Path file = Paths.get(System.getProperty("java.class.path"), name.replace('.', '/') + ".class");
        try {
            byte[] code = withOurExit(Files.readAllBytes(file));
            return defineClass(name, code, 0, code.length);
        } catch (IOException missing) {
            throw new ClassNotFoundException(name, missing);
        }
    }

    /** Adds our class to the end of the constant pool, and makes it the owner of `exit`. */
    private static byte[] withOurExit(byte[] code) {
        ByteBuffer bytes = ByteBuffer.wrap(code);
        int count = bytes.getChar(POOL_COUNT_AT), end = POOL_COUNT_AT + 2;
        int[] entries = new int[count];
        for (int index = 1; index < count; ) {
            byte tag = code[end];
            entries[index] = end;
            end += SIZES[tag] + (tag == TEXT ? bytes.getChar(end + 1) : 0);
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        IntFunction<String> nameOf = reference -> {
            int text = entries[bytes.getChar(entries[bytes.getChar(reference)] + 1)];
            return new String(code, text + 3, bytes.getChar(text + 1), StandardCharsets.UTF_8);
        };
        for (int at : entries) {
            if (code[at] == METHOD
                    && nameOf.apply(at + 1).equals("java/lang/System")
                    && nameOf.apply(at + 3).equals("exit")) {
                bytes.putChar(at + 1, (char) (count + 1));
            }
        }
        bytes.putChar(POOL_COUNT_AT, (char) (count + 2));

        byte[] ours = "geartrain/ReusedRuntime".getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(code.length + SIZES[TEXT] + ours.length + SIZES[CLASS])
                .put(code, 0, end)
                .put(TEXT).putChar((char) ours.length).put(ours)
                .put(CLASS).putChar((char) count)
                .put(code, end, code.length - end)
                .array();
    }
}
