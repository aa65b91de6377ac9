#include "four.h"
int main() {
    int w, h;
    cin >> w >> h;
    puts(Four(w, h, true).winner());
}
