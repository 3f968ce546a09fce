/* Frame time against count, on logarithmic axes: a line through each series's medians,
 * with a whisker up to its p99, and a mark at the count that holds the target rate. */
#include "app/export/bench_results.h"
#include "app/export/drawing.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { HEIGHT = 440, LEFT = 70, RIGHT = 630, TOP = 70, BOTTOM = 385 };
enum { KEY_ROW = 50, KEY_TEXT = RIGHT + 44, LETTER_WIDTH = 8 };

/* Told apart under the common kinds of colour blindness. */
static const uint32_t colors[] = {0x0072b2, 0x009e73, 0xd55e00, 0xcc79a7,
                                  0x666666, 0xe69f00, 0x56b4e9};
static const int dashes[][2] = {{0, 0}, {8, 3}, {2, 3}};

typedef struct axis {
    double low, high; /* powers of ten */
    int from, to;     /* in the picture */
} axis;

typedef struct plot {
    drawing paper;
    axis x, y;
} plot;

static double power_of(double value) {
    return log10(fmax(value, 1e-4));
}

static double place(axis axis, double value) {
    return axis.from +
           (axis.to - axis.from) * (power_of(value) - axis.low) / (axis.high - axis.low);
}

static void take_in(axis *axis, double value) {
    axis->low = fmin(axis->low, floor(power_of(value)));
    axis->high = fmax(axis->high, fmax(ceil(power_of(value)), axis->low + 1));
}

static void add_grid(plot *plot, double target_hz) {
    const pen faint = {0xdddddd, .width = 1}, target = {0x222222, 1, 5, 4};
    drawing *paper = &plot->paper;
    for (int power = (int)plot->x.low; power <= plot->x.high; power++) {
        double x = place(plot->x, pow(10, power));
        draw_line(paper, faint, x, TOP, x, BOTTOM);
        draw_text(paper, CENTERED, x, BOTTOM + 18, "%g%s", pow(10, power % 3),
                  power >= 6 ? "m" : (power >= 3 ? "k" : ""));
    }
    for (int power = (int)plot->y.low; power <= plot->y.high; power++) {
        double y = place(plot->y, pow(10, power));
        draw_line(paper, faint, LEFT, y, RIGHT, y);
        draw_text(paper, TO_RIGHT, LEFT - 8, y + 4, "%g", pow(10, power));
        for (int times = 2; times <= 5 && power < plot->y.high; times += 3) {
            y = place(plot->y, times * pow(10, power));
            draw_line(paper, (pen){0xf0f0f0, .width = 1}, LEFT, y, RIGHT, y);
            draw_text(paper, TO_RIGHT, LEFT - 8, y + 4, "%g", times * pow(10, power));
        }
    }
    double y = place(plot->y, 1000 / target_hz);
    draw_line(paper, target, LEFT, y, RIGHT, y);
    draw_text(paper, FROM_LEFT, LEFT + 6, y - 5, "%g Hz", target_hz);
    draw_text(paper, CENTERED, (LEFT + RIGHT) / 2.0, BOTTOM + 40, "sprites");
    draw_text(paper, UPWARD, 18, (TOP + BOTTOM) / 2.0, "ms a frame: p50, whisker to p99");
}

/* The most sprites whose p99 frame holds the target: as the search found it, or else read between
 * the runs on either side. It is 0 if no run held, or none failed. */
static double count_that_holds(const results *results, int index) {
    if (results->ceiling_count)
        return results->ceilings[index].count;
    double budget = 1000 / results->options.target_hz;
    const run *holds = NULL, *fails = NULL, *end = results->runs + results->run_count;
    for (const run *run = results->runs + index; run < end; run += results->series_count)
        if (run->ms[PHASE_FRAME].p99 <= budget && (!holds || run->count > holds->count))
            holds = run;
    for (const run *run = results->runs + index; holds && run < end; run += results->series_count)
        if (run->count > holds->count && (!fails || run->count < fails->count))
            fails = run;
    if (!fails || !holds->count)
        return 0;
    double low = power_of(holds->ms[PHASE_FRAME].p99), high = power_of(fails->ms[PHASE_FRAME].p99);
    double share = (power_of(budget) - low) / (high - low);
    return holds->count * pow((double)fails->count / holds->count, share);
}

static void add_key(plot *plot, const results *results, int index, double holds) {
    int y = TOP + 14 + index * KEY_ROW;
    char name[256];
    describe_series(results, &results->series[index], name, sizeof name);
    draw_text(&plot->paper, FROM_LEFT, KEY_TEXT, y, "%s", name);
    const series *shown = &results->series[index];
    int threads = shown->threads ? shown->threads : results->machine.cores;
    bool is_instanced = shown->method != METHOD_BATCHED && shown->method != METHOD_PER_SPRITE;
    draw_text(&plot->paper, SMALL_PRINT, KEY_TEXT, y + 14, "%s%d thread%s",
              is_instanced ? "instanced, " : "", threads, threads == 1 ? "" : "s");
    if (holds < 1)
        return;
    bool searched = results->ceiling_count > 0;
    double unit = searched ? 1 : fmax(pow(10, floor(log10(holds)) - 1), 1); /* two figures */
    draw_text(&plot->paper, SMALL_PRINT, KEY_TEXT, y + 27, "%s%.0f hold %g Hz",
              searched ? "" : "about ", round(holds / unit) * unit, results->options.target_hz);
}

static void add_series(plot *plot, const results *results, int index) {
    /* Where only the methods differ, each has its own colour in every plot. */
    bool by_method = results->series_count == results->options.methods.count &&
                     results->options.workloads.count == 1;
    int style = by_method ? (int)results->series[index].method : index;
    const int *dash = dashes[style / SW_COUNT_OF(colors) % SW_COUNT_OF(dashes)];
    const pen line = {colors[style % SW_COUNT_OF(colors)], 2, dash[0], dash[1]},
              thin = {line.color, .width = 1};
    drawing *paper = &plot->paper;
    double last_x = NAN, last_y = NAN;
    for (int i = index; i < results->run_count; i += results->series_count) {
        const run *run = &results->runs[i];
        if (!run->count)
            continue;
        double x = place(plot->x, run->count), y = place(plot->y, run->ms[PHASE_FRAME].p50);
        double slowest = place(plot->y, run->ms[PHASE_FRAME].p99);
        if (!isnan(last_x))
            draw_line(paper, line, last_x, last_y, x, y);
        draw_dot(paper, line.color, last_x = x, last_y = y);
        draw_line(paper, thin, x, y, x, slowest);
        draw_line(paper, thin, x - 3, slowest, x + 3, slowest);
    }
    double holds = count_that_holds(results, index);
    if (holds >= 1) {
        double x = place(plot->x, holds), y = place(plot->y, 1000 / results->options.target_hz);
        draw_line(paper, (pen){line.color, 1, 2, 3}, x, y, x, BOTTOM);
        draw_diamond(paper, line.color, x, y);
    }
    double y = TOP + 10 + index * KEY_ROW;
    draw_line(paper, (pen){line.color, 3, line.dash, line.gap}, RIGHT + 16, y, RIGHT + 38, y);
    add_key(plot, results, index, holds);
}

static void fit_axes(plot *plot, const results *results) {
    /* Both ranges start empty, and grow to take in the runs. No count reaches 10^8. */
    plot->x = (axis){8, 1, LEFT, RIGHT};
    plot->y = (axis){INFINITY, -INFINITY, BOTTOM, TOP};
    take_in(&plot->y, 1000 / results->options.target_hz);
    for (const run *run = results->runs; run < results->runs + results->run_count; run++) {
        take_in(&plot->x, fmax(run->count, 1));
        take_in(&plot->y, run->ms[PHASE_FRAME].p50);
        take_in(&plot->y, run->ms[PHASE_FRAME].p99);
    }
    for (int i = 0; i < results->ceiling_count; i++)
        if (results->ceilings[i].count)
            take_in(&plot->x, results->ceilings[i].count);
}

static int width_for(const results *results) {
    int key_letters = 18; /* for "about 1500000 hold 60 Hz", in its smaller type */
    for (int i = 0; i < results->series_count; i++) {
        char name[256];
        describe_series(results, &results->series[i], name, sizeof name);
        key_letters = SW_MAX(key_letters, (int)strlen(name));
    }
    return KEY_TEXT + (key_letters + 1) * LETTER_WIDTH;
}

bool save_plot(const results *results, const char *path, sw_error *error) {
    plot plot;
    int height = SW_MAX(HEIGHT, TOP + (results->series_count + 1) * KEY_ROW);
    if (!drawing_begin(&plot.paper, path, width_for(results), height, error))
        return false;
    char work[512];
    describe_work(results, work, sizeof work);
    draw_text(&plot.paper, TITLE, LEFT, 28, "%s", work);
    draw_text(&plot.paper, FROM_LEFT, LEFT, 50, "%s%s%s%s", results->machine.cpu,
              *results->machine.renderer ? "; " : "", results->machine.renderer,
              results->machine.software ? ", in software" : "");
    fit_axes(&plot, results);
    add_grid(&plot, results->options.target_hz);
    for (int i = 0; i < results->series_count; i++)
        add_series(&plot, results, i);
    return drawing_save(&plot.paper, path, error);
}
