//! Enums with one stable name for each variant, the same in JSON, settings and the database.

pub(crate) trait Named: Copy + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    /// Reads a name in any letter case.
    fn from_name(name: &str) -> Option<Self> {
        let name = name.trim();
        let is_named = |variant: &Self| variant.name().eq_ignore_ascii_case(name);
        Self::ALL.iter().copied().find(is_named)
    }

    /// Every name, for an error that says what a field takes.
    fn names() -> String {
        Self::NAMES.join(", ")
    }
}

macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $type:ident { $($(#[$variant_meta:meta])* $variant:ident = $name:tt,)+ }
    ) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
        $(#[$meta])*
        #[non_exhaustive]
        $vis enum $type {
            $($(#[$variant_meta])* #[serde(rename = $name)] $variant,)+
        }

        impl $crate::domain::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$variant,)+];
            const NAMES: &'static [&'static str] = &[$($name,)+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        /// As a model is given it: the names alone.
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": [$($name),+] })
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::domain::Named::name(*self))
            }
        }
    };
}
pub(crate) use named_enum;
