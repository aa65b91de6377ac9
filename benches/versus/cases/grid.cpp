// A table of margins, from the far corner.
#include <bits/stdc++.h>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto &row : grid) cin >> row;
    vector margin(h, vector<int>(w, INT_MIN));
    margin[h - 1][w - 1] = 0;
    auto enter = [&](int i, int j) { return (grid[i][j] == '+' ? 1 : -1) - margin[i][j]; };
    for (int i = h - 1; i >= 0; i--)
        for (int j = w - 1; j >= 0; j--) {
            if (i + 1 < h) margin[i][j] = enter(i + 1, j);
            if (j + 1 < w) margin[i][j] = max(margin[i][j], enter(i, j + 1));
        }
    cout << (margin[0][0] > 0 ? "Takahashi\n" : margin[0][0] < 0 ? "Aoki\n" : "Draw\n");
}
