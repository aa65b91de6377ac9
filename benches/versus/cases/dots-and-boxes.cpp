// A table of margins over every set of edges.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int h, w;
    cin >> h >> w;
    int across = (h + 1) * w, edges = across + h * (w + 1);
    vector<vector<int>> boxes_at(edges);
    for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++) {
            int left = across + i * (w + 1) + j, sides[] = {i * w + j, (i + 1) * w + j, left, left + 1}, box = 0;
            for (int edge : sides) box |= 1 << edge;
            for (int edge : sides) boxes_at[edge].push_back(box);
        }
    vector<signed char> margin(1 << edges);
    for (int drawn = (1 << edges) - 2; drawn >= 0; drawn--) {
        int best = INT_MIN;
        for (int open = ~drawn & ((1 << edges) - 1); open; open &= open - 1) {
            int edge = __builtin_ctz(open), next = drawn | 1 << edge, closed = 0;
            for (int box : boxes_at[edge]) closed += (next & box) == box;
            best = max(best, closed ? closed + margin[next] : -margin[next]);
        }
        margin[drawn] = best;
    }
    cout << int(margin[0]) << '\n';
}
