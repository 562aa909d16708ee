export type VideoType = 'video/mp4' | 'video/webm';

/** For each type, from the best down: a codec's name, and the plainest profile of it. Slides play MP4 only in H.264. */
export const CODECS = {
  'video/mp4': [['avc', 'avc1.42001f']],
  'video/webm': [
    ['vp9', 'vp09.00.10.08'],
    ['vp8', 'vp8'],
  ],
} as const;

/** Whether this browser has an encoder for a type. It loads nothing. */
export async function canRecord(type: VideoType): Promise<boolean> {
  if (!self.VideoEncoder) return false;
  const answers = await Promise.all(
    CODECS[type].map(([, codec]) =>
      VideoEncoder.isConfigSupported({ codec, width: 640, height: 480 }).catch(() => undefined),
    ),
  );
  return answers.some((answer) => answer?.supported);
}
