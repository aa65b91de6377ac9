// A map keyed by the whole list; the first winning move ends the search.
#include <bits/stdc++.h>
using namespace std;
map<pair<vector<int>, int>, bool> known;
bool wins(vector<int> &piles, int last) {
    auto found = known.find({piles, last});
    if (found != known.end()) return found->second;
    bool result = false;
    for (int i = 0; i < (int)piles.size() && !result; i++)
        if (i != last && piles[i] > 0) {
            piles[i]--;
            result = !wins(piles, i);
            piles[i]++;
        }
    return known[{piles, last}] = result;
}
int main() {
    int n;
    cin >> n;
    vector<int> piles(n);
    for (int &pile : piles) cin >> pile;
    cout << (wins(piles, -1) ? "Alice\n" : "Bob\n");
}
