import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path("client"),
  base: "./",
  publicDir: false,
  logLevel: "warn",
  build: {
    outDir: path("../../build/host-client"),
    emptyOutDir: true,
    target: "es2023",
    cssCodeSplit: false,
    modulePreload: false,
    minify: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: path("client/main.ts"),
      output: {
        // Hook names and stored rolls are made from class names.
        keepNames: true,
        entryFileNames: "host.js",
        assetFileNames: ({ names }) => (names[0]?.endsWith(".css") ? "host.css" : "[name][extname]"),
      },
    },
  },
});
