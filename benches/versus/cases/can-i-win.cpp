// A hash map of the sets of used numbers; the first winning move ends the search.
#include <bits/stdc++.h>
using namespace std;
int largest, target;
unordered_map<int, bool> known;
bool wins(int used, int missing) {
    auto found = known.find(used);
    if (found != known.end()) return found->second;
    bool result = false;
    for (int x = 1; x <= largest && !result; x++)
        result = (used & 1 << x) == 0 && (x >= missing || !wins(used | 1 << x, missing - x));
    return known[used] = result;
}
int main() {
    cin >> largest >> target;
    cout << boolalpha << (largest * (largest + 1) >= 2 * target && wins(0, target)) << '\n';
}
