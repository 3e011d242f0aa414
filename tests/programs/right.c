/* Valid as C and as C++. Reads a file on its author's machine, and standard input on a judge. */
#include <stdio.h>

static char teeth[4][9];
static int top[4];

static int tooth(int gear, int index) { return teeth[gear][(top[gear] + index) % 8] - '0'; }

static void turn(int gear, int direction, int from) {
    if (gear > 0 && from != gear - 1 && tooth(gear - 1, 2) != tooth(gear, 6)) turn(gear - 1, -direction, gear);
    if (gear < 3 && from != gear + 1 && tooth(gear, 2) != tooth(gear + 1, 6)) turn(gear + 1, -direction, gear);
    top[gear] = (top[gear] + 8 - direction) % 8;
}

int main(void) {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    int moves, gear, direction;
    if (scanf("%8s %8s %8s %8s %d", teeth[0], teeth[1], teeth[2], teeth[3], &moves) != 5) return 1;
    while (moves-- && scanf("%d %d", &gear, &direction) == 2) turn(gear - 1, direction, -1);
    printf("%d", tooth(0, 0) + 2 * tooth(1, 0) + 4 * tooth(2, 0) + 8 * tooth(3, 0));
    return 0;
}
