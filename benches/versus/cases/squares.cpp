// Each heap looks for a move to a lost one.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<char> won(n + 1);
    for (int heap = 1; heap <= n; heap++)
        for (int root = 1; root * root <= heap; root++)
            if (!won[heap - root * root]) {
                won[heap] = true;
                break;
            }
    cout << (won[n] ? "Alice\n" : "Bob\n");
}
