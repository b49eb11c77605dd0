#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int roll(void) { int sum = rand() % 6 + rand() % 6 + 2; printf("Rolled %d\n", sum); return sum; }
int main(void) {
    int games = 0, wins = 0;
    srand(time(NULL));
    scanf("%d", &games);
    for (int game = 0; game < games; game++) {
        int point = roll(), sum = point, won = point == 7 || point == 11;
        if (!won && point != 2 && point != 3 && point != 12) {
            do sum = roll(); while (sum != 7 && sum != point);
            won = sum == point;
        }
        puts(won ? "You win!" : "You lose!");
        wins += won;
    }
    printf("%.1f%% of the games were won\n", 100.0 * wins / games);
}
