#include <iostream>
int main() {
    char again = 'y';
    while (again == 'y') {
        int coupons = 0;
        std::cout << "Enter coupons: ";
        std::cin >> coupons;
        std::cout << "\033[32m" << coupons / 10 << " candy bar(s), " << coupons % 10 / 3
                  << " gumball(s), " << coupons % 10 % 3 << " left over\033[0m\nAgain (y/n)? ";
        std::cin >> again;
    }
}
