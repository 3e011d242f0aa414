package boj.gold;

import java.io.*;

// Neither the package nor the class matches the file, as in many published solutions.
public class 톱니바퀴 {
    static String[] gears = new String[4];

    static boolean differ(int left) {
        return gears[left].charAt(2) != gears[left + 1].charAt(6);
    }

    static void turn(int gear, int direction, int from) {
        if (gear > 0 && from != gear - 1 && differ(gear - 1)) turn(gear - 1, -direction, gear);
        if (gear < 3 && from != gear + 1 && differ(gear)) turn(gear + 1, -direction, gear);
        int cut = direction == 1 ? 7 : 1;
        gears[gear] = gears[gear].substring(cut).concat(gears[gear].substring(0, cut));
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (int gear = 0; gear < 4; gear++) gears[gear] = in.readLine();
        for (int moves = Integer.parseInt(in.readLine()); moves > 0; moves--) {
            String[] move = in.readLine().split(" ");
            turn(Integer.parseInt(move[0]) - 1, Integer.parseInt(move[1]), -1);
        }
        int score = 0;
        for (int gear = 0; gear < 4; gear++) score += (gears[gear].charAt(0) - '0') << gear;
        System.out.println(score);
    }
}
