package geartrain;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Runs javac within a reused runtime, where it is several times as quick as in a new process. It
 * reads the folder to work in, and then the arguments of javac, a line each.
 */
final class Compiler {
    private Compiler() {}

    public static void main(String[] words) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        String folder = input.readLine();
        List<String> arguments = new ArrayList<>(Arrays.asList("-cp", folder));
        for (String word; (word = input.readLine()) != null; ) {
            if (word.endsWith(".java") || word.equals("classes")) {
                arguments.add(new File(folder, word).getPath());
            } else if (!word.startsWith("-J")) {
                arguments.add(word);
            }
        }
        System.exit(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(new String[0])));
    }
}
