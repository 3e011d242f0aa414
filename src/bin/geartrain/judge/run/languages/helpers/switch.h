/* Stands before a source that holds many edits, and tells it which one to obey. */
#include <stdio.h>

static int geartrain_number;
static long geartrain_calls_left;

__attribute__((constructor(101))) static void geartrain_start(void) {
    FILE *file = fopen("geartrain-edit", "r");
    if (!file || fscanf(file, "%d %ld", &geartrain_number, &geartrain_calls_left) != 2) __builtin_trap();
    fclose(file);
}

__attribute__((unused)) static int geartrain_edit(void) {
    if (geartrain_calls_left-- == 0) __builtin_trap();
    return geartrain_number;
}
