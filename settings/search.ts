import { z } from 'zod';

/** A provider's API key is the setting `NAMEKey`. The providers know which of them take one, so none is listed here. */
export const providerKey = z.string().trim().optional();
export type ProviderKeys = Partial<Record<`${string}Key`, string>>;

export const searchSettings = {
  providers: z
    .array(z.string())
    .default(['wikipedia', 'mwmbl'])
    .describe('The providers of the web tab, each as NAME or NAME=URL.'),
  providerDeadlineMs: z.int().min(1).default(4000).describe('How long a search waits for its providers.'),
  bangs: z
    .array(
      z
        .string()
        .refine(
          (bang) =>
            /^!?[\p{L}\p{N}][\p{L}\p{N}._-]*=https?:\/\/[^/?#%]+[/?#].*%s/u.test(bang) &&
            URL.canParse(bang.replace(/^.*?=/, '')),
          {
            error: 'give a bang as NAME=URL, with %s for the query, as in maps=https://maps.example/?q=%s',
          },
        ),
    )
    // An address may hold commas of its own.
    .meta({ separator: /[,\s]+(?=[^,\s=]+=https?:|$)/ })
    .default([])
    .describe('Bangs that lead to another site, each as NAME=URL with %s for the query.'),
  chatnoirIndex: z.string().default('cw22').describe('The crawl that ChatNoir searches.'),
  elasticsearchFields: z
    .array(z.string())
    .length(3)
    .default(['url', 'title', 'body'])
    .describe('The fields that hold the URL, the title and the text in an index that Skimtree did not write.'),
  storageAllowed: z
    .array(z.string())
    .default([])
    .describe('Providers with which you have an agreement that allows storing their results, as a study does.'),
  opensearch: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('The URL of an OpenSearch or Elasticsearch cluster that holds collections.'),
  sampleCollection: z
    .boolean()
    .default(true)
    .describe("Whether npm's manual is indexed as a sample when that is missing."),
};

export type SearchSettings = z.output<z.ZodObject<typeof searchSettings>> & ProviderKeys;
