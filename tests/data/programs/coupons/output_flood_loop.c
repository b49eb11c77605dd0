#include <stdio.h>
int main(void) { for (;;) puts("Enter the number of coupons"); }
