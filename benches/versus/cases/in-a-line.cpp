#include "four.h"
int main() {
    int h, w;
    cin >> h >> w;
    puts(Four(w, h, false).winner());
}
