//! Which vector instructions the kernels use, decided once at run time.

use std::sync::OnceLock;

const CAP_VARIABLE: &str = "TURNBACK_SIMD";

/// A vector level that this CPU has. `Baseline` is SSE2 on x86-64 and NEON on Arm.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
}

impl Level {
    const NAMES: [&str; 3] = ["baseline", "avx2", "avx512"];

    /// Every level that this CPU has, lowest first.
    pub(crate) fn available() -> Vec<Level> {
        #[cfg(target_arch = "x86_64")]
        let higher = {
            let best = fearless_simd::Level::new();
            [best.as_avx2().map(Level::Avx2), best.as_avx512().map(Level::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let higher: [Option<Level>; 0] = [];
        [Level::Baseline].into_iter().chain(higher.into_iter().flatten()).collect()
    }

    /// The highest level that this CPU has and `TURNBACK_SIMD` permits.
    pub(crate) fn current() -> Level {
        static CURRENT: OnceLock<Level> = OnceLock::new();
        *CURRENT.get_or_init(|| {
            let available = Level::available();
            available[Level::cap().unwrap_or(usize::MAX).min(available.len() - 1)]
        })
    }

    /// The position in `NAMES` of the highest level that `TURNBACK_SIMD` permits.
    pub(crate) fn cap() -> crate::base::error::Result<usize> {
        let Some(name) = std::env::var_os(CAP_VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(usize::MAX);
        };
        Level::NAMES.iter().position(|known| name.eq_ignore_ascii_case(known)).ok_or_else(|| {
            crate::Error::input(format!("{CAP_VARIABLE} is {name:?}; it must be avx512, avx2 or baseline"))
        })
    }

    #[cfg(any(feature = "cli", test))]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Level::Baseline => Level::NAMES[0],
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => Level::NAMES[1],
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => Level::NAMES[2],
        }
    }
}

/// Evaluates `$work` with `$simd` bound to the level's token, compiled for that level's instructions.
/// Whatever `$work` calls must be `#[inline(always)]` to be compiled for them too.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            $crate::base::simd::Level::Avx512(token) => $crate::base::simd::dispatch!(@with token, $simd => $work),
            #[cfg(target_arch = "x86_64")]
            $crate::base::simd::Level::Avx2(token) => $crate::base::simd::dispatch!(@with token, $simd => $work),
            #[cfg(target_arch = "x86_64")]
            $crate::base::simd::Level::Baseline => {
                let token = fearless_simd::Level::baseline().as_sse2().expect("x86-64 includes SSE2");
                $crate::base::simd::dispatch!(@with token, $simd => $work)
            }
            #[cfg(not(target_arch = "x86_64"))]
            $crate::base::simd::Level::Baseline => {
                fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $work)
            }
        }
    };
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}
pub(crate) use dispatch;
