#include "base/maths.h"

double ag_decay(double halvings) {
    if (halvings >= 200) return 0; /* nothing of a float would be left */
    const int whole = (int)(halvings + 0.5);
    const double x = (whole - halvings) * 0.69314718055994531;
    double term = 1, sum = 1;
    for (int n = 1; n <= 10; n++) { /* |x| < 0.35, so the series is good to 3e-13 */
        static const double inverses[] = {0,       1,       1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5,
                                          1.0 / 6, 1.0 / 7, 1.0 / 8, 1.0 / 9, 1.0 / 10};
        term *= x * inverses[n];
        sum += term;
    }
    for (int i = 0; i < whole; i++) sum *= 0.5;
    return sum;
}
