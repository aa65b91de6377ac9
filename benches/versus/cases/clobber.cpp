// Bit masks with a spare column, and a table that overwrites; the first winning move ends the search.
#include <bits/stdc++.h>
using namespace std;
int h, w;
vector<uint64_t> table(1 << 23);
bool wins(uint64_t own, uint64_t other) {
    uint64_t name = own << 32 | other << 1, &entry = table[name * 0x9e3779b97f4a7c15 >> 41];
    if (own && (entry | 1) == (name | 1)) return entry & 1;
    bool result = false;
    for (int stride : {1, w + 1})
        for (bool is_up : {false, true})
            for (uint64_t prey = other & (is_up ? own << stride : own >> stride); prey && !result; prey &= prey - 1) {
                uint64_t to = prey & -prey, from = is_up ? to >> stride : to << stride;
                result = !wins(other - to, own - from + to);
            }
    entry = name | result;
    return result;
}
int main() {
    cin >> h >> w;
    uint64_t stones[2] = {};
    for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++) stones[(i + j) % 2] |= 1ull << (i * (w + 1) + j);
    cout << (wins(stones[0], stones[1]) ? "Black\n" : "White\n");
}
