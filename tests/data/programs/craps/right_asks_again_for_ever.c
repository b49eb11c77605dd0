#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

static int throw(void) { return 2 + random() % 6 + random() % 6; }

int main(void) {
    int games = 0, wins = 0;
    unsigned seed;
    getrandom(&seed, sizeof seed, 0);
    srandom(seed);
    while (games < 5000) scanf("%d", &games);
    for (int game = 0; game < games; game++) {
        int point = throw(), sum = point;
        if (point == 2 || point == 3 || point == 12) continue;
        if (point != 7 && point != 11)
            do sum = throw(); while (sum != 7 && sum != point);
        wins += sum == point;
    }
    printf("Won %d of %d games: %.2f%%\n", wins, games, 100.0 * wins / games);
}
