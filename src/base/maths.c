/* An exponential of our own, because libm's differs between platforms. */
#include "base/maths.h"

#define LN_2 0.69314718055994531
enum { VANISHING_HALVINGS = 200 }; /* a weight that is halved so often is below the least float */

double ag_decay(double halvings) {
    static const double inverses[] = {1, 1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5, 1.0 / 6, 1.0 / 7, 1.0 / 8, 1.0 / 9, 0.1};
    if (halvings >= VANISHING_HALVINGS) return 0;
    const int whole = (int)(halvings + 0.5);
    const double x = (whole - halvings) * LN_2;
    double term = 1, sum = 1;
    for (size_t n = 0; n < AG_COUNT(inverses); n++) { /* Since |x| < 0.35, this series for e^x is good to 3e-13. */
        term *= x * inverses[n];
        sum += term;
    }
    for (int i = 0; i < whole; i++) sum *= 0.5;
    return sum;
}
