// Stands in for a file system without locks, under LD_PRELOAD. FAILURE is the error that it gives.
#include <errno.h>

int flock(int file, int operation) {
    errno = FAILURE;
    return -1;
}
