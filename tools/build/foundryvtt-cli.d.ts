// The package has no types of its own.
declare module "@foundryvtt/foundryvtt-cli" {
  export function compilePack(source: string, destination: string, options: { yaml: boolean }): Promise<void>;
}
