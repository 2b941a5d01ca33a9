/* Preloaded by faults.py. Fails the program's Nth change to the disk, beneath SQLite and Python. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <sys/types.h>

enum { ONCE, FROM_THEN_ON, KILL };
int fault_at, fault_kind, fault_calls;

static int fails(void) {
    if (!fault_at || ++fault_calls < fault_at) return 0;
    if (fault_kind == KILL) raise(SIGKILL);
    errno = fault_kind == ONCE ? EIO : ENOSPC;
    return fault_kind == FROM_THEN_ON || fault_calls == fault_at;
}

#define FAILING(type, name, parameters, arguments, applies)                \
    type name parameters {                                                 \
        if (applies && fails()) return -1;                                 \
        return ((type(*) parameters)dlsym(RTLD_NEXT, #name)) arguments;    \
    }

FAILING(ssize_t, write, (int f, const void *b, size_t n), (f, b, n), f > 2)
FAILING(ssize_t, pwrite64, (int f, const void *b, size_t n, off64_t o), (f, b, n, o), 1)
FAILING(int, ftruncate64, (int f, off64_t n), (f, n), 1)
FAILING(int, fsync, (int f), (f), 1)
FAILING(int, fdatasync, (int f), (f), 1)
FAILING(int, rename, (const char *a, const char *b), (a, b), 1)
FAILING(int, unlink, (const char *a), (a), 1)
FAILING(int, mkdir, (const char *a, mode_t m), (a, m), 1)
