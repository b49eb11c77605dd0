#include <stdio.h>
int main(void) {
    int coupons = 0, bars = 0;
    scanf("%d", &coupons);
    while (coupons > 10) { coupons -= 10; bars++; }
    printf("Candy bars: %d\nGumballs: %d\n", bars, coupons / 3);
}
