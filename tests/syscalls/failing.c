/* Makes the writes and range syncs from FAIL_FROM to FAIL_TO fail, counted over all threads. strace counts
 * each thread's calls apart, so it cannot single out a write of one of sled's workers. */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long calls;

static int fails(void) {
    long call = ++calls;
    if (call < atol(getenv("FAIL_FROM")) || call > atol(getenv("FAIL_TO"))) return 0;
    close(creat("injected", 0644));
    errno = ENOSPC;
    return 1;
}

ssize_t pwrite64(int file, const void *bytes, size_t length, off64_t at) {
    return fails() ? -1 : syscall(SYS_pwrite64, file, bytes, length, at);
}

int sync_file_range(int file, off64_t at, off64_t length, unsigned flags) {
    return fails() ? -1 : syscall(SYS_sync_file_range, file, at, length, flags);
}
