// The linear solution: a running best over the suffix.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    scanf("%d", &n);
    vector<long long> sums(n);
    for (auto &stone : sums) scanf("%lld", &stone);
    partial_sum(sums.begin(), sums.end(), sums.begin());
    long long best = sums.back();
    for (int j = n - 2; j >= 1; j--) best = max(best, sums[j] - best);
    printf("%lld\n", best);
}
