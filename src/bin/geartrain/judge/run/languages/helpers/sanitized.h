/* Stands before a source that is built with the sanitizers. It includes nothing, and its functions
 * have their usual names only for the linker, so it changes no name that the source can see. */
#ifdef __cplusplus
extern "C" {
#endif

/* The sanitizers read their variables from /proc, which a confined program may not. The lists of
 * calls trace a fault within a library's header to the user's line. */
const char *__asan_default_options(void) { return "detect_leaks=0:handle_abort=1:handle_sigill=1"; }
const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }

#ifdef __linux__
void geartrain_leave_stack(void **, const void *, unsigned long) __asm__("__sanitizer_start_switch_fiber");
void geartrain_enter_stack(void *, const void **, unsigned long *) __asm__("__sanitizer_finish_switch_fiber");

/* They look in /proc for the stack too. If they do not know it, an exception leads to false alarms. */
__attribute__((constructor(101), no_sanitize_address)) static void geartrain_tell_stack(void) {
    const unsigned long size = 1UL << 30;
    unsigned long top = ((unsigned long)__builtin_frame_address(0) | 4095) + 4097;
    void *saved;
    geartrain_leave_stack(&saved, (const void *)(top - size), size);
    geartrain_enter_stack(saved, 0, 0);
}

void *geartrain_symbol(void *, const char *) __asm__("dlsym");
int *geartrain_errno(void) __asm__("__errno_location");
int geartrain_print(int, const char *, ...) __asm__("dprintf");
void geartrain_print_calls(void) __asm__("__sanitizer_print_stack_trace");

/* C does not say when it is refused a file, so this does, with the calls that led there. `fopen`
 * ignores the stream that `freopen` needs, so one definition serves them all. */
#define GEARTRAIN_WATCH(name)                                                     \
    void *geartrain_##name(const char *, const char *, void *) __asm__(#name);    \
    void *geartrain_##name(const char *path, const char *mode, void *stream) {    \
        void *(*real)(const char *, const char *, void *), *file;                 \
        *(void **)&real = geartrain_symbol((void *)-1L /* RTLD_NEXT */, #name);   \
        file = real(path, mode, stream);                                          \
        if (!file && *geartrain_errno() == 13 /* EACCES */) {                     \
            geartrain_print(2, "Permission denied: '%s'\n", path);                \
            geartrain_print_calls();                                              \
        }                                                                         \
        return file;                                                              \
    }
GEARTRAIN_WATCH(fopen)
GEARTRAIN_WATCH(fopen64)
GEARTRAIN_WATCH(freopen)
GEARTRAIN_WATCH(freopen64)
#endif

#ifdef __cplusplus
}
#endif
