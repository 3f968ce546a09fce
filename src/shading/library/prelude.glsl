// Goes ahead of each stage.

#ifdef SW_VERTEX_STAGE
#define SW_VARYING out
#else
#define SW_VARYING in
#endif
