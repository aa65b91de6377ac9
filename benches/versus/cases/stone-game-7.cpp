// One row of margins, with prefix sums.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> before(n + 1), margin(n + 1);
    for (int i = 0, stone; i < n && cin >> stone; i++) before[i + 1] = before[i] + stone;
    for (int length = 2; length <= n; length++)
        for (int l = 0, end = length; end <= n; l++, end++)
            margin[l] = max(before[end] - before[l + 1] - margin[l + 1], before[end - 1] - before[l] - margin[l]);
    cout << margin[0] << '\n';
}
