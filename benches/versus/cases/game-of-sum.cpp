// Every interval, and every way to cut it.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> before(n + 1);
    for (int i = 0, value; i < n && cin >> value; i++) before[i + 1] = before[i] + value;
    vector margin(n + 1, vector<long long>(n + 1));
    for (int l = n - 1; l >= 0; l--)
        for (int end = l + 1; end <= n; end++) {
            auto &best = margin[l][end] = before[end] - before[l];
            for (int cut = l + 1; cut < end; cut++) {
                best = max(best, before[cut] - before[l] - margin[cut][end]);
                best = max(best, before[end] - before[cut] - margin[l][cut]);
            }
        }
    cout << margin[0][n] << '\n';
}
