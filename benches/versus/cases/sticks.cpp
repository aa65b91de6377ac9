// Each heap looks for a move to a lost one.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, count;
    cin >> n >> count;
    vector<int> takes(count);
    for (int &take : takes) cin >> take;
    string result(n + 1, 'L');
    for (int heap = 1; heap <= n; heap++)
        if (any_of(takes.begin(), takes.end(), [&](int take) { return take <= heap && result[heap - take] == 'L'; }))
            result[heap] = 'W';
    cout << result.substr(1) << '\n';
}
