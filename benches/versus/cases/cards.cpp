// One row of margins, by growing length.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> cards(n), margin(n + 1);
    for (auto &card : cards) cin >> card;
    for (int length = 1; length <= n; length++)
        for (int l = 0; l + length <= n; l++)
            margin[l] = max(cards[l] - margin[l + 1], cards[l + length - 1] - margin[l]);
    long long second = (accumulate(cards.begin(), cards.end(), 0LL) - margin[0]) / 2, first = second + margin[0];
    cout << max(first, second) << ' ' << first << ' ' << second << '\n';
}
