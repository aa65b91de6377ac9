// Flags for the rows, columns and diagonals that hold a lost position.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int height, width;
    cin >> height >> width;
    vector<char> row(height + 1), column(width + 1), diagonal(height + width + 1);
    bool won = false;
    for (int a = 0; a <= height; a++)
        for (int b = 0; b <= width; b++) {
            won = row[a] || column[b] || diagonal[a - b + width];
            if (!won) row[a] = column[b] = diagonal[a - b + width] = true;
        }
    cout << (won ? "Alice\n" : "Bob\n");
}
