/* For the few places outside the browser/ folders where a page differs from a desktop. */
#ifndef APP_SUPPORT_SYSTEM_H
#define APP_SUPPORT_SYSTEM_H

#ifdef __EMSCRIPTEN__
#define IN_BROWSER 1
#define GLSL_FIRST_LINES "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n"
#else
#define IN_BROWSER 0
#define GLSL_FIRST_LINES "#version 330 core\n"
#endif

#endif
