// The brute force that a contestant would write for each game of the rules benchmark.
// Usage: rules GAME SIZE
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using std::vector;

// Finds the least value that has not been marked since the last time.
struct Mex {
    vector<int> seen;
    int stamp = 1;
    explicit Mex(int largest) : seen(2 * largest + 2) {}
    void mark(int value) { seen[value] = stamp; }
    int take() {
        int value = 0;
        while (seen[value] == stamp) value++;
        stamp++;
        return value;
    }
};

// Prints the sum of the values of heaps 0 to last, given what marks the moves from one.
template <class Moves> void sumValues(int last, Moves moves) {
    vector<int> value(last + 1);
    Mex mex(last);
    long long sum = 0;
    for (int n = 0; n <= last; n++) {
        moves(n, value, mex);
        sum += value[n] = mex.take();
    }
    printf("%lld\n", sum);
}

bool prime(int n) {
    for (int d = 2; d * d <= n; d++)
        if (n % d == 0) return false;
    return n > 1;
}

void wythoff(int last) {
    vector<vector<int>> value(last + 1, vector<int>(last + 1));
    Mex mex(2 * last);
    for (int a = 0; a <= last; a++)
        for (int b = 0; b <= last; b++) {
            for (int t = 1; t <= a; t++) mex.mark(value[a - t][b]);
            for (int t = 1; t <= b; t++) mex.mark(value[a][b - t]);
            for (int t = 1; t <= std::min(a, b); t++) mex.mark(value[a - t][b - t]);
            value[a][b] = mex.take();
        }
    printf("%d\n", value[last][last]);
}

void fibonacci(int last) {
    vector<vector<int>> value(last + 1, vector<int>(last + 1));
    Mex mex(last);
    for (int n = 0; n <= last; n++)
        for (int limit = 0; limit <= n; limit++) {
            for (int t = 1; t <= limit; t++) mex.mark(value[n - t][std::min(2 * t, n - t)]);
            value[n][limit] = mex.take();
        }
    printf("%d\n", value[last][last - 1]);
}

const int largest = 20;
signed char known[1 << largest];

bool wins(int used, int needed) {
    if (needed <= 0) return false;
    if (known[used]) return known[used] > 0;
    bool result = false;
    for (int i = 0; i < largest && !result; i++)
        result = !(used >> i & 1) && !wins(used | 1 << i, needed - i - 1);
    known[used] = result ? 1 : -1;
    return result;
}

bool matches(int last) {
    vector<char> win(last + 1);
    for (int n = 0; n <= last; n++)
        for (int t : {1, 2, 3})
            if (t <= n && !win[n - t]) win[n] = true;
    return win[last];
}

int main(int, char **argv) {
    const std::string game = argv[1];
    const int size = atoi(argv[2]);
    if (game == "fraction")
        sumValues(size, [](int n, const vector<int> &value, Mex &mex) {
            for (int t = 1; t <= n / 3; t++)
                if (t % 5 != 2) mex.mark(value[n - t]);
        });
    if (game == "primes")
        sumValues(size, [](int n, const vector<int> &value, Mex &mex) {
            for (int t = 1; t <= n; t++)
                if (prime(t + 2)) mex.mark(value[n - t]);
        });
    if (game == "split")
        sumValues(size, [](int n, const vector<int> &value, Mex &mex) {
            for (int t : {2, 5})
                for (int a = 0; a <= n - t; a++) mex.mark(value[a] ^ value[n - t - a]);
        });
    if (game == "half")
        sumValues(size, [](int n, const vector<int> &value, Mex &mex) {
            for (int t = 1; t <= n / 2; t++) mex.mark(value[n - t]);
        });
    if (game == "wythoff") wythoff(size);
    if (game == "fibonacci") fibonacci(size);
    if (game == "once") puts(wins(0, size) ? "first" : "second");
    if (game == "matches") puts(matches(size) ? "first" : "second");
}
