package geartrain;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.Proxy;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.FileChannel;

/**
 * Runs a solution once for each byte from its link, and answers with its exit code. What cannot be
 * undone ends this process.
 */
public final class ReusedRuntime extends Thread {
    private static final FileChannel OUTPUT = new FileOutputStream(FileDescriptor.out).getChannel();
    /** The exit code and the length of the output, once the test has called System.exit. */
    private static volatile long[] exited;

    private int status;

    private ReusedRuntime(ThreadGroup group) {
        super(group, "main");
    }

    public static void main(String[] words) throws Exception {
        // The link is two pipes, or else a port.
        String[] ends = words[0].split(",");
        try {
            if (ends.length == 2) {
                serve(new FileInputStream("/dev/fd/" + ends[0]), new FileOutputStream("/dev/fd/" + ends[1]));
            } else {
                Socket link = new Socket(Proxy.NO_PROXY);
                link.connect(new InetSocketAddress("127.0.0.1", Integer.parseInt(ends[0])));
                link.getOutputStream().write(System.getenv("GEARTRAIN_SECRET").getBytes("UTF-8"));
                serve(link.getInputStream(), link.getOutputStream());
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void serve(InputStream heard, OutputStream said) throws Exception {
        ThreadGroup group = new ThreadGroup("solution");
        Method readLine = sharedLineReader();
        said.write(0);
        while (heard.read() >= 0) {
            int status = runTest(group);
            while (readLine != null && readLine.invoke(null) != null) {
                continue;
            }
            said.write(status);
        }
    }

    /** Java 25's IO.readln keeps one buffer for good, which must be emptied after each test. */
    private static Method sharedLineReader() {
        try {
            return Class.forName("java.lang.IO").getMethod("readln");
        } catch (ReflectiveOperationException older) {
            return null;
        }
    }

    /** The solution may catch what this throws and print on, so the output is cut back to here. */
    public static synchronized void exit(int code) throws IOException {
        if (exited == null) {
            exited = new long[] {code, OUTPUT.size()};
        }
        throw new Error("System.exit");
    }

    private static int runTest(ThreadGroup group) throws InterruptedException, IOException {
        exited = null;
        System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        }));
        System.setOut(printerThatStaysOpen(FileDescriptor.out));
        System.setErr(printerThatStaysOpen(FileDescriptor.err));
        ReusedRuntime test = new ReusedRuntime(group);
        test.start();
        test.join();

        Thread[] left = new Thread[1];
        while (group.enumerate(left) > 0) {
            if (left[0].isDaemon()) {
                throw new IllegalStateException("only the end of the process stops a daemon");
            }
            left[0].join();
        }
        if (exited == null) {
            return test.status;
        }
        OUTPUT.truncate(exited[1]);
        return (int) exited[0];
    }

    private static PrintStream printerThatStaysOpen(FileDescriptor descriptor) {
        OutputStream file = new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
        return new PrintStream(new BufferedOutputStream(file, 128), true);
    }

    @Override
    public void run() {
        status = 1;
        try {
            Launcher.start(new TestLoader());
            status = 0;
        } catch (Throwable thrown) {
            thrown.printStackTrace();
        }
    }
}
