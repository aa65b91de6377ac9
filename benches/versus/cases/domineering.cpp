// Bit masks and a table that overwrites; the first winning move ends the search.
#include <bits/stdc++.h>
using namespace std;
int h, w;
uint64_t has_right_neighbour;
vector<uint64_t> table(1 << 23);
bool wins(uint64_t open, bool is_flat) {
    uint64_t name = open << 2 | is_flat << 1, &entry = table[name * 0x9e3779b97f4a7c15 >> 41];
    if (open && (entry | 1) == (name | 1)) return entry & 1;
    int stride = is_flat ? 1 : w;
    bool result = false;
    for (uint64_t firsts = open & open >> stride & (is_flat ? has_right_neighbour : ~0ull); firsts && !result; firsts &= firsts - 1) {
        uint64_t first = firsts & -firsts;
        result = !wins(open - first - (first << stride), !is_flat);
    }
    entry = name | result;
    return result;
}
int main() {
    int cases;
    cin >> cases >> h >> w;
    for (int cell = 0; cell < h * w; cell++) has_right_neighbour |= uint64_t(cell % w + 1 < w) << cell;
    cout << (wins((1ull << h * w) - 1, false) ? "Upright\n" : "Flat\n");
}
