import fc from 'fast-check';

// A fixed seed makes a failing property fail again; SEED explores others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 2015) });
