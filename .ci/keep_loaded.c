/* Linked into sanitized programs. Once the GL driver is unloaded, whatever its globals pointed to
 * looks leaked, from a module with no name that a suppression could match. So it stays loaded. */
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
