// Retrograde analysis: a queue, and a count of each position's undecided moves.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<int> steps[2], undecided[2];
    vector<string> result[2];
    queue<pair<int, int>> decided;
    for (int side = 0, count; side < 2 && cin >> count; side++) {
        steps[side].resize(count);
        for (int &step : steps[side]) cin >> step;
        undecided[side].assign(n, count);
        result[side].assign(n, "Loop");
        undecided[side][0] = 0, result[side][0] = "Lose", decided.push({side, 0});
    }
    for (; !decided.empty(); decided.pop()) {
        auto [side, cell] = decided.front();
        bool lost = result[side][cell] == "Lose";
        for (int step : steps[1 - side]) {
            int from = (cell + n - step) % n, &left = undecided[1 - side][from];
            if (left == 0 || (left = lost ? 0 : left - 1) > 0) continue;
            result[1 - side][from] = lost ? "Win" : "Lose";
            decided.push({1 - side, from});
        }
    }
    for (auto &row : result)
        for (int cell = 1; cell < n; cell++) cout << row[cell] << " \n"[cell + 1 == n];
}
