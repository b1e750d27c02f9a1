import { defineConfig } from "vite";

const CLASSES = { class: true, function: false };

/** The system's script and stylesheet. The rest of dist/ is made by tools/build.ts. */
export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  publicDir: false,
  build: {
    outDir: "dist",
    emptyOutDir: false,
    sourcemap: true,
    target: "es2023",
    // For older browsers, light-dark() is rewritten in a way that cannot see Foundry's colour scheme.
    cssTarget: ["chrome123", "firefox127", "safari17.5"],
    minify: true,
    lib: {
      entry: "module/facts-and-grit.ts",
      formats: ["es"],
      fileName: () => "facts-and-grit.js",
      cssFileName: "facts-and-grit",
    },
    rolldownOptions: {
      output: {
        // Foundry revives a stored roll, and names a sheet and its hooks, by the name of its class.
        keepNames: true,
        // Vite leaves the white space in a library unless it is told otherwise.
        minify: { mangle: { keepNames: CLASSES }, compress: { keepNames: CLASSES }, codegen: true },
        comments: false,
        codeSplitting: false,
        // Where node_modules is a link, a library's path would otherwise name folders outside the project.
        sourcemapPathTransform: (path) => path.replace(/^.*?node_modules/, "../node_modules"),
      },
    },
  },
});
