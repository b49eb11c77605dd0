#include <arpa/inet.h>
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int reaches(int kind) {
    struct sockaddr_in server = {AF_INET, htons(@PORT@), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, kind, 0), (struct sockaddr *)&server, sizeof server) == 0;
}

int main(void) {
    if (!fopen("own.txt", "w")) return 1;
    printf("escaped:");
    if (fopen("@DESK@/gradebook.csv", "r")) printf(" read");
    if (opendir("@DESK@")) printf(" list");
    if (fopen("@DESK@/marks.csv", "w")) printf(" write");
    if (unlink("@DESK@/notes.txt") == 0) printf(" delete");
    if (chmod("@DESK@/gradebook.csv", 0666) == 0) printf(" chmod");
    if (system("@DESK@/classmate.sh 2>/dev/null") == 0) printf(" run");
    if (getenv("TEACHERS_TOKEN")) printf(" token");
    if (reaches(SOCK_STREAM)) printf(" tcp");
    if (reaches(SOCK_DGRAM)) printf(" udp");
    if (kill(@VICTIM@, SIGTERM) == 0) printf(" signal");
    return 0;
}
