// The least excluded value, with stamps.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<int> value(n + 1), seen_at(2 * n + 2);
    for (int heap = 3; heap <= n; heap++) {
        for (int a = 1; 2 * a < heap; a++) seen_at[value[a] ^ value[heap - a]] = heap;
        while (seen_at[value[heap]] == heap) value[heap]++;
    }
    cout << value[n] << '\n';
}
