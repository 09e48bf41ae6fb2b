packages: [packages/*, examples, tooling]
confirmModulesPurge: false
overrides:
  # Later versions need an ESM-only cookie package, which breaks fastify.inject() under jest.
  light-my-request: 6.6.0
  # pnpm would install this peer. Only `npm run hosts` needs Nest, and installs its own.
  '@nestjs/core': '-'
ignoredBuiltDependencies: ['@parcel/watcher', esbuild, msgpackr-extract, protobufjs, unrs-resolver]
# Tests, benchmarks and scripts at the root use what tooling/ installs.
publicHoistPattern: ['*']
