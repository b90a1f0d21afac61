/* Takes time and page faults in a process, in its child, and in what the child executes. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile long sum;

__attribute__((noinline)) static void spin(void) {
    for (long n = 0; n < 10000000; n++) sum += n;
}

__attribute__((noinline)) static void touch(void) {
    enum { SIZE = 1 << 20 };
    volatile char *pages = malloc(SIZE);
    for (long at = 0; at < SIZE; at += 4096) pages[at] = 1;
}

int main(int argc, char **argv) {
    spin();
    touch();
    if (argc > 1 && fork() == 0) {
        touch();
        spin();
        execv(argv[1], argv + 1);
        return 1;
    }
    wait(NULL);
    return 0;
}
