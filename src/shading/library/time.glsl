// Time. A float of seconds steps visibly within hours, so whatever repeats should use cycle() or
// the steps_ functions. They work in whole numbers, and are as exact after a month as at the start.
// Speeds count to a thousandth, up to 4000.

uniform float time;     // seconds
uniform uvec2 sw_clock; // whole seconds, and ticks of 1/705,600,000 s

// floor(speed * t) mod count, and the fraction that floor() drops. Count is at most a million.
int whole_steps(float speed, int count, out float fraction) {
    uint rate = uint(min(abs(speed), 4000.0) * 1000.0 + 0.5), n = uint(max(count, 1));

    // Long multiplication, a digit of t at a time. A second is 1000 * 840 * 840 ticks.
    uint a = sw_clock.y % 840u * rate;
    uint b = sw_clock.y / 840u % 840u * rate + a / 840u;
    uint c = sw_clock.y / 705600u * rate + b / 840u;
    uint d = sw_clock.x % 1000u * rate + c / 1000u;
    uint e = sw_clock.x / 1000u % n;
    uint whole = (e * (rate >> 11) % n * 2048u + e * (rate & 2047u) + d / 1000u) % n;
    float below = (float(a % 840u) / 840.0 + float(b % 840u)) / 840.0;
    fraction = ((below + float(c % 1000u)) / 1000.0 + float(d % 1000u)) / 1000.0;

    if (speed < 0.0) {
        whole += uint(fraction > 0.0);
        whole = whole == 0u ? 0u : n - whole;
        fraction = fraction > 0.0 ? max(1.0 - fraction, 1e-9) : 0.0;
    }
    fraction = min(fraction, 0.99999994);
    return int(whole);
}

// floor(speed * t) mod count
int steps_floor(float speed, int count) {
    float fraction;
    return whole_steps(speed, count, fraction);
}

// ceil(speed * t) mod count
int steps_ceil(float speed, int count) {
    float fraction;
    int whole = whole_steps(speed, count, fraction);
    whole += int(fraction > 0.0);
    return whole < count ? whole : 0;
}

// fract(speed * t / period)
float cycle(float speed, int period) {
    float fraction;
    int whole = whole_steps(speed, period, fraction);
    return min((float(whole) + fraction) / float(max(period, 1)), 0.99999994);
}

// fract(speed * t)
float cycle(float speed) {
    return cycle(speed, 1);
}
