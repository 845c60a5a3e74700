/* Puts a process's clock ahead by the seconds in the file that CLOCK_FILE names.
 *
 * libfaketime does the same, but hangs a Redis that was built with jemalloc, as Debian's is. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int gettimeofday(struct timeval *now, void *zone) {
    char text[32] = "";
    struct timespec real;
    int file = open(getenv("CLOCK_FILE"), O_RDONLY);
    if (read(file, text, sizeof text - 1) < 0) abort();
    close(file);
    clock_gettime(CLOCK_REALTIME, &real);
    now->tv_sec = real.tv_sec + atol(text);
    now->tv_usec = real.tv_nsec / 1000;
    return 0;
}
