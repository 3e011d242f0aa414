/* Stands before a source that is built with the sanitizers. It includes nothing, and its functions
 * have their usual names only for the linker, so it changes no name that the source can see. */
#ifdef __cplusplus
extern "C" {
#endif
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
#ifdef __cplusplus
}
#endif
