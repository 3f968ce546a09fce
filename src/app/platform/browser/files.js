// The program tells that a file was saved by its size, time and inode. Emscripten 3.1.6 gives times
// in whole seconds, so the page's writes make a new file, as most editors' do. And a file that its
// rename replaces stays in its table of names, to come back when the new one is removed.
/* global Module, FS */
Module.onRuntimeInitialized = () => {
  const writeFile = FS.writeFile; // that version cannot minify `const { a } =`
  const rename = FS.rename;
  /** @param {string} path */
  function remove(path) {
    if (FS.analyzePath(path).exists) FS.unlink(path);
  }
  FS.writeFile = (path, contents) => {
    remove(path);
    writeFile(path, contents);
  };
  FS.rename = (from, to) => {
    if (FS.analyzePath(from).exists) remove(to);
    rename(from, to);
  };
};
