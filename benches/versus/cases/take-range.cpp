// The linear solution: count the lost heaps in the window.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int p, q, n;
    cin >> p >> q >> n;
    vector<char> won(n + 1);
    for (int heap = 0, lost = 0; heap <= n; heap++) {
        if (heap >= p) lost += !won[heap - p];
        if (heap > q) lost -= !won[heap - q - 1];
        won[heap] = lost > 0;
    }
    cout << (won[n] ? "Alice\n" : "Bob\n");
}
