// Loaded into each timed process, which then tells its peak resident size in kilobytes on descriptor 3.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
