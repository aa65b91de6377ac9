// A cube of bytes.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int A, B, C;
    cin >> A >> B >> C;
    vector won(A + 1, vector(B + 1, vector<char>(C + 1)));
    for (int a = 0; a <= A; a++)
        for (int b = 0; b <= B; b++)
            for (int c = 0; c <= C; c++)
                won[a][b][c] = a + b + c == 0 || (a >= 1 && !won[a - 1][b][c]) || (a >= 2 && !won[a - 2][b][c]) ||
                               (b >= 1 && !won[a][b - 1][c]) || (b >= 3 && !won[a][b - 3][c]) ||
                               (c >= 1 && !won[a][b][c - 1]) || (a && b && c >= 2 && !won[a - 1][b - 1][c - 2]);
    cout << (won[A][B][C] ? "Alice\n" : "Bob\n");
}
