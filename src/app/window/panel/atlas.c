/* The sheet as it was understood: a page with its frames outlined, and one clip playing. */
#include "app/stage/sheet.h"
#include "app/window/panel/sections.h"
#include "base/file.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { PAGE_HEIGHT = 200, PREVIEW_SIDE = 64, MOST_ZOOM = 32 };

/* The list begins with an entry that is no clip. */
static const char *clip_name(const void *info, int index) {
    return index ? ((const sw_atlas_info *)info)->clips[index - 1].name : "(as the scene chooses)";
}

static const char *page_name(const void *info, int index) {
    const char *path = ((const sw_atlas_info *)info)->pages[index].name;
    return *sw_path_name(path) ? sw_path_name(path) : path; /* a folder's may end in a slash */
}

/* Clips that --clips has named are left alone. */
static void choose_clips(workbench *workbench) {
    static const char *const rules[] = {"all in one", "rows", "columns"};
    const char *rule = workbench->asked.reading.clips;
    if (rule && strchr(rule, '='))
        return;
    int chosen = choose("clips", rules, SW_COUNT_OF(rules), rule, 0);
    if (chosen >= 0)
        workbench_set_clips(workbench, chosen ? rules[chosen] : NULL);
}

/* A plain image can be cut here, as --grid and --clips would. */
static void show_grid(atlas_view *view, workbench *workbench) {
    const sw_sheet_info *plain = sheet_first_plain_image(workbench->stage.atlas);
    bool is_cut = workbench->asked.cut.columns || workbench->asked.cut.cell_width;
    if (*workbench->hint && !(plain && plain->likely_columns && !is_cut))
        ui_wrapped_text(workbench->hint, UI_ACCENT, 0);
    if (!workbench->stage.options.sheet || !plain || workbench->asked.own_count)
        return;
    if (!is_cut)
        ui_wrapped_text("One frame. Cut it into columns and rows?", UI_ACCENT, 0);
    ui_name("grid", UI_DIM, NAME_WIDTH);
    bool cut = ui_button("cut", BUTTON_WIDTH);
    ui_tooltip("Cuts the image into this many columns and rows.");
    ui_same_line();
    ui_number("##grid", view->grid, 2, 0.1, "%.0f");
    cut |= ui_let_go();
    for (int i = 0; i < 2; i++)
        view->grid[i] = fmin(fmax(view->grid[i], 1), SW_MAX_IMAGE_SIDE);
    if (cut)
        workbench_set_grid(workbench, (int)view->grid[0], (int)view->grid[1]);
    if (is_cut)
        choose_clips(workbench);
}

static void suggest_grid(atlas_view *view, const sw_atlas_desc *cut, const sw_sheet_info *sheet,
                         const sw_page *image) {
    view->grid[0] = cut->columns ? cut->columns : sheet->likely_columns;
    view->grid[1] = cut->rows ? cut->rows : sheet->likely_rows;
    if (cut->cell_width) {
        view->grid[0] = floor((double)image->width / cut->cell_width);
        view->grid[1] = floor((double)image->height / cut->cell_height);
    }
}

/* The workbench destroys the preview whenever the atlas may change, so this follows each change. */
static bool start_preview(atlas_view *view, workbench *workbench) {
    const stage *stage = &workbench->stage;
    const sw_atlas_info *info = sw_atlas_describe(stage->atlas);
    const sw_sheet_info *plain = sheet_first_plain_image(stage->atlas);
    if (plain)
        suggest_grid(view, &stage->options.cut, plain, &info->pages[plain->first_page]);
    sw_sprite_state first = {.frame = 0};
    sw_sprite_get(stage->scene.sprites, sw_sprites_find(stage->scene.sprites, 0), &first);
    view->clip = first.desc.clip < info->clip_count ? first.desc.clip : 0;
    view->page = info->frames[info->clips[view->clip].frames[0]].page;
    view->lens.zoom = 0;
    view->frame_painted = -1;
    scene_destroy(&workbench->preview);
    scene_setup setup = {.atlas = stage->atlas, .clip = view->clip, .store.threads = 1};
    sw_error error;
    return scene_create(&workbench->preview, &single_scene, &setup, &error);
}

/* Returns the frame on show. */
static int show_clip(atlas_view *view, workbench *workbench) {
    const sw_atlas *atlas = workbench->stage.atlas;
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    const sw_clip *clip = &info->clips[view->clip];
    sw_sprites *sprites = workbench->preview.sprites;
    sw_sprite sprite = sw_sprites_find(sprites, 0);
    sw_sprite_state state = {.frame = 0};
    sw_sprites_set_time(sprites, stage_time(&workbench->stage));
    sw_sprite_get(sprites, sprite, &state);
    int side = (int)(PREVIEW_SIDE * ui_pixels_per_point());
    if (state.frame != view->frame_painted || side != view->frame.width)
        canvas_paint_frame(&view->frame, side, atlas, state.frame, &workbench->preview);
    view->frame_painted = state.frame;
    if (state.finished) /* a clip that ends plays again */
        sw_sprite_seek(sprites, sprite, 0);

    static const char *const directions[] = {"forward", "reverse", "ping-pong", "ping-pong back"};
    const sw_frame *frame = &info->frames[state.frame];
    char text[256];
    snprintf(text, sizeof text, "%d frame%s, %s\n%s\nframe %d, %dx%d\n%.150s", clip->frame_count,
             clip->frame_count == 1 ? "" : "s", directions[clip->direction],
             clip->repeat ? "then it stops" : "endless", state.frame, frame->width, frame->height,
             frame->name);
    ui_canvas("preview", PREVIEW_SIDE, PREVIEW_SIDE, view->frame.texture);
    ui_same_line();
    ui_text(text, UI_DIM);
    return state.frame;
}

/* A lens that holds the clip's frames on this page and a little more, or else the whole page. */
static page_lens lens_on_clip(const atlas_view *view, const sw_atlas_info *info, sw_vec2 size) {
    const sw_clip *clip = &info->clips[view->clip];
    sw_vec2 low = {INFINITY, INFINITY}, high = {0, 0};
    for (int i = 0; i < clip->frame_count; i++) {
        const sw_frame *frame = &info->frames[clip->frames[i]];
        sw_rect at = frame->stored;
        if (frame->page != view->page)
            continue;
        low = (sw_vec2){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (sw_vec2){fmaxf(high.x, at.x + at.width), fmaxf(high.y, at.y + at.height)};
    }
    if (low.x >= high.x || low.y >= high.y)
        return (page_lens){.zoom = 0};
    float zoom = fminf(size.x / (high.x - low.x), size.y / (high.y - low.y)) / 1.5F;
    zoom = zoom > 1 ? floorf(zoom) : zoom;
    return (page_lens){(low.x + high.x - size.x / zoom) / 2, (low.y + high.y - size.y / zoom) / 2,
                       zoom};
}

/* Drag pans and the wheel zooms, as far as the page's edges allow. */
static page_lens steered(page_lens lens, ui_pointer pointer, const sw_page *page, sw_vec2 size) {
    float fit = fminf(size.x / page->width, size.y / page->height);
    float density = ui_pixels_per_point(), before = fmaxf(lens.zoom, fit);
    lens.zoom = pointer.wheel ? camera_next_zoom(before, pointer.wheel > 0 ? 1 : -1) : before;
    lens.zoom = fmaxf(fminf(lens.zoom, MOST_ZOOM * density), fit);
    float closer = pointer.over ? 1 / before - 1 / lens.zoom : 0;
    lens.x += (pointer.x * closer - pointer.drag_x / lens.zoom) * density;
    lens.y += (pointer.y * closer - pointer.drag_y / lens.zoom) * density;
    lens.x = fmaxf(fminf(lens.x, page->width - size.x / lens.zoom), 0);
    lens.y = fmaxf(fminf(lens.y, page->height - size.y / lens.zoom), 0);
    return lens;
}

static void show_page(atlas_view *view, const sw_atlas *atlas, int frame) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    if (info->page_count > 1) {
        ui_name("page", UI_DIM, NAME_WIDTH);
        if (ui_choice("##page", &view->page, info->page_count, page_name, info))
            view->lens.zoom = 0;
    }
    float density = ui_pixels_per_point();
    int width = (int)fmaxf(ui_room() * density, 2), height = (int)(PAGE_HEIGHT * density);
    ui_pointer pointer = ui_canvas("page", width / density, PAGE_HEIGHT, view->sheet.texture);
    sw_vec2 size = {width - 1, height - 1}; /* less a pixel, for the last outline */
    page_lens was = view->lens;
    view->lens = steered(was.zoom > 0 ? was : lens_on_clip(view, info, size), pointer,
                         &info->pages[view->page], size);
    if (view->lens.x != was.x || view->lens.y != was.y || view->lens.zoom != was.zoom ||
        width != view->sheet.width || height != view->sheet.height)
        canvas_paint_page(&view->sheet, width, height, atlas, view->page, view->lens, view->clip);
    sw_rect stored = info->frames[frame].stored;
    float points = view->lens.zoom / density;
    if (info->frames[frame].page == view->page)
        ui_outline((ui_box){(stored.x - view->lens.x) * points - 1,
                            (stored.y - view->lens.y) * points - 1, stored.width * points + 3,
                            stored.height * points + 3},
                   UI_PLAIN);
}

static void choose_clip(workbench *workbench) {
    const stage *stage = &workbench->stage;
    const sw_atlas_info *info = sw_atlas_describe(stage->atlas);
    int index = stage->options.clip ? sw_atlas_clip(stage->atlas, stage->options.clip) + 1 : 0;
    ui_name("clip", UI_DIM, NAME_WIDTH);
    if (ui_choice("##clip", &index, info->clip_count + 1, clip_name, info))
        workbench_set_clip(workbench, index ? info->clips[index - 1].name : NULL);
}

void show_atlas(atlas_view *view, workbench *workbench, bool reveal) {
    float top = ui_mark();
    show_grid(view, workbench);
    if (reveal)
        ui_reveal_from(top);
    choose_clip(workbench);
    const sw_atlas_info *info = sw_atlas_describe(workbench->stage.atlas);
    if (!workbench->preview.kind && !start_preview(view, workbench))
        return;
    for (int i = 0; i < info->warning_count && i < 3; i++)
        ui_wrapped_text(info->warnings[i], UI_ACCENT, 0);
    show_page(view, workbench->stage.atlas, show_clip(view, workbench));
    char text[128], frames[16];
    int count = sheet_frame_count(workbench->stage.atlas);
    snprintf(text, sizeof text, "%dx%d, %s frame%s; wheel zooms", info->pages[view->page].width,
             info->pages[view->page].height, with_commas(count, frames), count == 1 ? "" : "s");
    ui_text(text, UI_DIM);
}
